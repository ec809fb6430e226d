"""Each shipped policy lets its role do its work, and no more. MinIO judges the S3 half, and a stand-in the KMS half."""

import pytest
from botocore.exceptions import ClientError

from tests.fakes.waiting import eventually
from tests.production.aws import POLICIES, STORAGE

EVERYONE = "web control agent alfred jobs restore"
# Who may read, write and erase each kind of object. Nobody else may.
KEYS = {
    "lookup": (EVERYONE, "control jobs restore", ""),
    "tenants/a": ("web control agent alfred restore", "web control restore", "web control restore"),
    "checkpoints/a/1": ("web control alfred restore", "web control restore", "web control restore"),
    "operators/1": ("web control alfred restore", "web control restore", "web"),
    "copies/a": ("web control alfred restore", "control restore", "control"),
}
RIGHTS = {
    **{f"{STORAGE[store]}/{name}": who for store in ("keyStore", "keyMirror") for name, who in KEYS.items()},
    f"{STORAGE['archiveStore']}/a/record": ("web control", "control", "web control restore"),
    f"{STORAGE['backupStore']}/atlas-2/rows": ("control jobs restore", "jobs restore", "jobs"),
    f"{STORAGE['backupStore']}-of-something-else/a": ("", "", ""),
}


def is_allowed(call, **arguments):
    try:
        answer = call(**arguments)
    except ClientError as error:
        answer = {"Errors": [error.response["Error"]]}
    codes = {each["Code"] for each in answer.get("Errors", [])}
    assert codes <= {"AccessDenied", "AccessDeniedException"}
    return not codes


def those_who_may(aws, service, action, arguments):
    return " ".join(
        user for user in EVERYONE.split() if is_allowed(getattr(aws.client(service, user), action), **arguments())
    )


@pytest.mark.brief
def test_each_role_reaches_only_what_it_needs(aws, kms_key_id):
    assert set(POLICIES) == set(EVERYONE.split())
    s3, kms = aws.client("s3"), aws.client("kms")

    def rights_to(address):
        bucket, key = address.removeprefix("s3://").split("/", 1)

        def stored():
            return s3.put_object(Bucket=bucket, Key=key, Body=b"")["VersionId"]

        stored()
        return (
            those_who_may(aws, "s3", "get_object", lambda: {"Bucket": bucket, "Key": key}),
            those_who_may(aws, "s3", "put_object", lambda: {"Bucket": bucket, "Key": key}),
            those_who_may(
                aws,
                "s3",
                "delete_objects",
                lambda: {"Bucket": bucket, "Delete": {"Objects": [{"Key": key, "VersionId": stored()}]}},
            ),
        )

    assert {address: rights_to(address) for address in RIGHTS} == RIGHTS
    unversioned = {"Bucket": STORAGE["keyStore"].split("/")[2], "VersioningConfiguration": {"Status": "Suspended"}}
    assert those_who_may(aws, "s3", "put_bucket_versioning", lambda: unversioned) == ""

    traders = {"KeyId": kms_key_id, "EncryptionContext": {"atlas": "tenants/a"}}
    wrapped = {"CiphertextBlob": kms.encrypt(**traders, Plaintext=b"key")["CiphertextBlob"]}
    assert those_who_may(aws, "kms", "encrypt", lambda: traders | {"Plaintext": b"key"}) == "web control restore"
    assert those_who_may(aws, "kms", "decrypt", lambda: traders | wrapped) == "web control agent alfred restore"


def test_the_policies_suffice_from_a_traders_first_day_to_their_wipe(site, aws, tmp_path):
    def stored(part):
        return [name for name in aws.versions() if part in name]

    site.up()
    stays, leaves = site.add_trader(7), site.add_trader(8, "Omar")
    site.check("web", "operator", "add", "maria", "--role", "owner")
    eventually(lambda: len({name.rpartition("/")[0] for name in stored("/checkpoints/")}) == 4, 60)
    site.check("control", "keys", "rotate")

    bucket, folder = STORAGE["backupStore"].removeprefix("s3://").split("/")
    aws.client("s3").put_object(Bucket=bucket, Key=f"{folder}/atlas-20200101T000000000000Z/rows")
    site.check("backup")
    assert stored("atlas-20200101") == []

    site.check("web", "subscription", "end", leaves)
    eventually(lambda: stored(f"archives/{leaves}"), 90)
    site.check("web", "subscription", "archive", leaves, tmp_path / "archive.zip")
    site.check("web", "tenant", "wipe", leaves, "--yes")
    assert stored(leaves) == []
    eventually(lambda: site.check("alfred", "alfred"), 90)

    site.configure({"maintenance": True})
    assert "Atlas is running" in site.run("restore").stderr
    for role, _ in list(site.processes):
        site.stop(role)
        assert "AccessDenied" not in site.log(role)
    assert "Traders back: 1. Wiped since, and still wiped: 1." in site.check("restore")
    assert stored("-replaced/manifest.json")
    assert stored(f"tenants/{stays}")
