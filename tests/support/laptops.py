"""The real command, as it would run on a machine unlike this one."""

import sys


def altered(preparation):
    return (sys.executable, "-c", f"{preparation}\nfrom scorekeeper.cli import main; main()")


def with_open_files(soft, hard):
    return altered(f"import resource; resource.setrlimit(resource.RLIMIT_NOFILE, ({soft}, {hard}))")
