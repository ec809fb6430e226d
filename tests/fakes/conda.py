"""Programs from conda-forge, kept in the user's cache."""

import asyncio
import shutil
import tempfile
from pathlib import Path

from atlas.services.user_cache import user_cache
from tests.fakes.programs import unavailable

# Each program is one self-contained file.
_PACKAGES = {
    "docker-compose": "docker-compose",
    "etcd": "etcd",
    "helm": "kubernetes-helm",
    "kube-apiserver": "kubernetes-server 1.34.*",
    "kube-controller-manager": "kubernetes-server 1.34.*",
    "kubectl": "kubernetes-client 1.34.*",
    "mc": "minio-client",
    "minio": "minio-server",
}


def conda_program(name):
    cached = user_cache() / name
    # Of the others, PATH may have a version that does not match, or another program of the same name.
    if found := (name == "helm" and shutil.which(name)) or shutil.which(cached):
        return Path(found)
    import rattler
    from rattler import exceptions

    async def install(package, scratch):
        gateway = rattler.Gateway(cache_dir=scratch / "index")
        system = rattler.VirtualPackage.detect()
        records = await rattler.solve(["conda-forge"], [package], gateway=gateway, virtual_packages=system)
        await rattler.install(records, scratch / "prefix", cache_dir=scratch / "packages", show_progress=False)
        for program in (each for each, source in _PACKAGES.items() if source == package):
            (scratch / "prefix/bin" / program).replace(cached.with_name(program))

    cached.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=cached.parent) as scratch:
        try:
            asyncio.run(install(_PACKAGES[name], Path(scratch)))
        except (exceptions.GatewayError, exceptions.SolverError, exceptions.InstallerError):
            unavailable(f"{name} is not installed, and could not be downloaded")
    return cached
