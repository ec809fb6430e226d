import subprocess
import sys
import threading

import numpy as np
import pytest

from atlas.memory.search.engine.index import SearchIndex
from atlas.memory.search.engine.passages import Passage, embedding_text
from atlas.services.encoder import files
from atlas.services.encoder.encoder import Encoder, EncoderUnavailable
from tests.fakes.encoder import encoder_folder, real_encoder

pytestmark = pytest.mark.slow


def link_files(names, folder):
    for name in names:
        (folder / name).symlink_to(encoder_folder() / name)


def test_each_text_gets_its_own_unit_vector_whatever_its_batch():
    texts = ["I moved my stop twice before lunch.", "", "止损 😡 \ud800", "word " * 300, "Flat."]
    vectors = real_encoder().embed(texts)
    assert np.linalg.norm(vectors, axis=1) == pytest.approx([1] * 5, abs=1e-5)
    assert np.allclose(vectors, [real_encoder().embed([text])[0] for text in texts], atol=1e-4)
    assert real_encoder().embed([]).shape == (0, 384)


def test_a_translation_lies_close_and_another_subject_far():
    tired, cansado, thaka, fees = real_encoder().embed(
        ["I am very tired today", "Hoy estoy muy cansado", "आज मैं बहुत थका हुआ हूँ", "The broker raised its fees"]
    )
    assert min(tired @ cansado, tired @ thaka) > 0.9
    assert tired @ fees < 0.2


def test_search_finds_a_paraphrase_and_stays_quiet_when_nothing_fits():
    texts = ["I barely slept and I am exhausted.", "Doubled my size to win it back.", "My broker raised its fees."]
    passages, index = [Passage(text, None, "Dana", text, text) for text in texts], SearchIndex()
    index.add(passages)
    index.set_vectors(texts, real_encoder().embed([embedding_text(passage) for passage in passages]))

    def search(query):
        return [(hit.passage.text, hit.matched) for hit in index.search(query, 3, real_encoder().embed([query])[0])]

    assert search("so tired, no rest at all") == search("estoy agotado, casi no dormí") == [(texts[0], True)]
    assert search("a recipe for pancakes") == []


def test_a_long_text_is_read_to_its_end():
    one, other = real_encoder().read(["word " * 300 + "cat", "word " * 300 + "dog"])
    assert len(one) > 300
    assert not np.allclose(one[-2], other[-2], atol=0.1)


def test_start_returns_during_the_download_and_only_what_is_missing_is_fetched(monkeypatch, tmp_path):
    link_files([files.VOCABULARY], tmp_path)
    release = threading.Event()
    monkeypatch.setattr(files, "download", lambda *what: release.wait() and link_files(*what))
    encoder = Encoder(tmp_path, download=True)
    encoder.start()
    assert (encoder.ready, encoder.loading) == (False, True)
    release.set()
    encoder.wait()
    assert encoder.ready


def test_the_operators_folder_is_never_written_to_and_its_fault_is_named(tmp_path):
    encoder = Encoder(tmp_path, download=False)
    with pytest.raises(EncoderUnavailable, match=r"has no sentencepiece\.bpe\.model and no model\.safetensors"):
        encoder.wait()
    link_files([files.VOCABULARY], tmp_path)
    (tmp_path / files.WEIGHTS).write_bytes(b"another model")
    encoder.start()
    with pytest.raises(EncoderUnavailable, match=r"model\.safetensors is damaged"):
        encoder.wait()
    assert (tmp_path / files.WEIGHTS).exists()


def test_a_damaged_download_is_fetched_again(monkeypatch, tmp_path):
    link_files([files.VOCABULARY], tmp_path)
    (tmp_path / files.WEIGHTS).write_bytes(b"cut off")
    monkeypatch.setattr(files, "download", link_files)
    encoder = Encoder(tmp_path, download=True)
    with pytest.raises(EncoderUnavailable):
        encoder.wait()
    encoder.start()
    encoder.wait()
    assert (encoder.ready, encoder.failure) == (True, None)


def test_the_states_are_those_that_the_classifiers_were_trained_on():
    [states] = real_encoder().read(["I moved my stop again."])
    assert states[[0, 3, -1], [0, 500, -1]] == pytest.approx([-0.00515, -0.411, 0.16137], abs=1e-4)


def test_a_downloaded_model_opens_no_connection_and_leaves_no_trace(tmp_path):
    program = f"""
import pathlib, sys
attempts = []
sys.addaudithook(lambda event, _: event in ("socket.connect", "socket.getaddrinfo") and attempts.append(event))
from atlas.services.encoder.encoder import Encoder
Encoder(pathlib.Path({str(encoder_folder())!r}), download=True).embed(["stop"])
sys.exit(len(attempts))
"""
    run = subprocess.run([sys.executable, "-c", program], env={"HOME": str(tmp_path)}, capture_output=True, check=False)
    assert (run.returncode, run.stdout, run.stderr) == (0, b"", b"")
    # ONNX Runtime's telemetry is out of the hook's sight, but keeps its queue in the home folder.
    assert not list(tmp_path.iterdir())
