"""Stands where Temporal Cloud's front door would, and refuses every call with one gRPC status."""

import select
import socket
import socketserver
import ssl
import threading
from contextlib import contextmanager, suppress
from datetime import UTC, datetime, timedelta

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from hpack import Encoder
from hyperframe.frame import Frame, HeadersFrame, SettingsFrame

PREFACE_BYTES = 24


def certificate(path):
    key, now = ec.generate_private_key(ec.SECP256R1()), datetime.now(UTC)
    name = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, "localhost")])
    builder = x509.CertificateBuilder(name, name, key.public_key(), 1, now - timedelta(days=1), now + timedelta(days=1))
    signed = builder.add_extension(x509.SubjectAlternativeName([x509.DNSName("localhost")]), False).sign(
        key, hashes.SHA256()
    )
    pem = serialization.Encoding.PEM
    path.write_bytes(signed.public_bytes(pem))
    private = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    path.with_suffix(".key").write_bytes(private)
    return path


def tls_context(certificate_file):
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(certificate_file, certificate_file.with_suffix(".key"))
    context.set_alpn_protocols(["h2"])
    return context


@contextmanager
def refusing_gate(status, certificate_file=None):
    """Gives its address. With a certificate it speaks only TLS."""
    context = certificate_file and tls_context(certificate_file)
    answer = [(":status", "200"), ("content-type", "application/grpc"), ("grpc-status", str(int(status)))]

    def refuse(connection: socket.socket, *_):
        with suppress(OSError), context.wrap_socket(connection, server_side=True) if context else connection as peer:
            encoder, incoming = Encoder(), peer.makefile("rb")
            incoming.read(PREFACE_BYTES)
            peer.sendall(SettingsFrame().serialize())
            while len(head := incoming.read(9)) == 9:
                frame, length = Frame.parse_frame_header(memoryview(head))
                incoming.read(length)
                if isinstance(frame, SettingsFrame) and "ACK" not in frame.flags:
                    peer.sendall(SettingsFrame(flags=["ACK"]).serialize())
                elif isinstance(frame, HeadersFrame):
                    refusal = HeadersFrame(frame.stream_id, encoder.encode(answer), flags=["END_HEADERS", "END_STREAM"])
                    peer.sendall(refusal.serialize())

    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), refuse) as server:
        server.daemon_threads = True
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        yield f"localhost:{server.server_address[1]}"
        server.shutdown()


@contextmanager
def demanding_gate(context, upstream):
    """Passes on to a real server whoever completes the handshake. Gives its address, and the names that it let in."""
    admitted = []

    def relay(connection, *_):
        with suppress(OSError), context.wrap_socket(connection, True, do_handshake_on_connect=False) as peer:
            try:
                peer.do_handshake()
            except ssl.SSLError:
                # Closing with bytes unread would reset the connection, and the client might never see the alert.
                while socket.socket.recv(peer, 65536):
                    pass
                return
            admitted.append(peer.getpeercert()["subject"][0][0][1])
            with socket.create_connection(upstream.split(":")) as server:
                while chunk := (source := select.select([peer, server], [], [])[0][0]).recv(65536):
                    (server if source is peer else peer).sendall(chunk)

    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), relay) as listener:
        listener.daemon_threads = True
        threading.Thread(target=listener.serve_forever, args=(0.02,), daemon=True).start()
        yield f"127.0.0.1:{listener.server_address[1]}", admitted
        listener.shutdown()
