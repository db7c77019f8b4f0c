from tests.terminal.conftest import private_home

__all__ = ["private_home"]
