"""A real MinIO with a user for each shipped IAM policy, and moto's KMS behind the same policies."""

import json
import os
import re
import subprocess
from contextlib import contextmanager, suppress
from functools import cache

import boto3
import httpx
import yaml

from tests.fakes.conda import conda_program
from tests.fakes.programs import free_port
from tests.fakes.server import FakeServer, HttpResponse
from tests.fakes.waiting import eventually
from tests.helm.chart import CHART

POLICIES = {path.stem: json.loads(path.read_text()) for path in sorted(CHART.glob("iam/*.json"))}
# The policies name the example's buckets, so they are tested as they are shipped.
STORAGE = yaml.safe_load((CHART / "example-values.yaml").read_text())["storage"]
BUCKETS = sorted({place.split("/")[2] for place in STORAGE.values() if place.startswith("s3://")})
ROOT, PASSWORD = "root", "only-for-tests"


def statements(user, service):
    return [each for each in POLICIES[user]["Statement"] if each["Action"][0].startswith(f"{service}:")]


class PolicedKms(FakeServer):
    """moto checks no policy, so this allows each caller the actions and contexts that theirs names."""

    def __init__(self, moto):
        super().__init__()
        self._moto = httpx.Client(base_url=moto, trust_env=False, timeout=30)

    def __exit__(self, *error):
        super().__exit__(*error)
        self._moto.close()

    def handle(self, request):
        user = re.search(r"Credential=([^/]+)/", request.headers["Authorization"])[1]
        action = "kms:" + request.headers["X-Amz-Target"].removeprefix("TrentService.")
        context = json.loads(request.body).get("EncryptionContext", {})
        facts = {f"kms:EncryptionContext:{name}": value for name, value in context.items()}
        if user != ROOT and not any(
            action in each["Action"] and each.get("Condition", {}).get("StringEquals", {}).items() <= facts.items()
            for each in statements(user, "kms")
        ):
            return HttpResponse(400, {"__type": "AccessDeniedException"})
        answer = self._moto.post("/", headers=dict(request.headers), content=request.body)
        return HttpResponse(answer.status_code, answer.content)


class Aws:
    def __init__(self, s3_url, kms_url):
        self.env = {"AWS_ENDPOINT_URL_S3": s3_url, "AWS_ENDPOINT_URL_KMS": kms_url, "AWS_EC2_METADATA_DISABLED": "true"}
        self.client = cache(self._client)

    def credentials(self, user):
        """What a cluster would give the pods of that service account."""
        return {"AWS_ACCESS_KEY_ID": user, "AWS_SECRET_ACCESS_KEY": PASSWORD}

    def _client(self, service, user=ROOT):
        endpoint = self.env[f"AWS_ENDPOINT_URL_{service.upper()}"]
        return boto3.client(
            service, "us-east-1", endpoint_url=endpoint, aws_access_key_id=user, aws_secret_access_key=PASSWORD
        )

    def versions(self):
        """The bucket and name of everything that is stored, earlier versions included."""
        s3 = self.client("s3")
        listings = {bucket: s3.list_object_versions(Bucket=bucket).get("Versions", []) for bucket in BUCKETS}
        return [f"{bucket}/{each['Key']}" for bucket, listing in listings.items() for each in listing]


@contextmanager
def running_aws(folder, moto):
    folder.mkdir()
    address = f"127.0.0.1:{free_port()}"
    env = os.environ | {"MINIO_UPDATE": "off", "MINIO_BROWSER": "off", "MC_UPDATE": "off", "HOME": str(folder)}
    env |= {"MINIO_ROOT_USER": ROOT, "MINIO_ROOT_PASSWORD": PASSWORD}
    env["MC_HOST_here"] = f"http://{ROOT}:{PASSWORD}@{address}"

    def admin(*arguments):
        done = subprocess.run(
            [conda_program("mc"), "admin", *arguments], env=env, cwd=folder, capture_output=True, text=True
        )
        assert done.returncode == 0, done.stderr

    def is_ready():
        with suppress(httpx.TransportError):
            return httpx.get(f"http://{address}/minio/health/cluster").is_success

    serve = [conda_program("minio"), "server", "--address", address, "data"]
    with (
        (folder / "log").open("w") as log,
        subprocess.Popen(serve, cwd=folder, env=env, stdout=log, stderr=log) as process,
        PolicedKms(moto) as kms,
    ):
        try:
            eventually(is_ready, 60)
            aws = Aws(f"http://{address}", kms.url)
            s3 = aws.client("s3")
            for bucket in BUCKETS:
                s3.create_bucket(Bucket=bucket)
                s3.put_bucket_versioning(Bucket=bucket, VersioningConfiguration={"Status": "Enabled"})
            for user, policy in POLICIES.items():
                (folder / "policy.json").write_text(json.dumps(policy | {"Statement": statements(user, "s3")}))
                admin("policy", "create", "here", user, "policy.json")
                admin("user", "add", "here", user, PASSWORD)
                admin("policy", "attach", "here", user, "--user", user)
            yield aws
        finally:
            process.kill()
