"""Where the server listens, whom it answers, and how long it waits."""

from ipaddress import ip_address

from msgspec import Struct

from zici.errors import SettingError


class Settings(Struct, kw_only=True):
    host: str = "127.0.0.1"
    port: int = 5005
    workers: int = 1
    token: str | None = None
    no_token: bool = False
    """Listen beyond this machine even with no token."""
    allowed_hosts: list[str] = []
    allowed_origins: list[str] = []
    client_timeout: float = 20
    """The seconds that a client may keep a request or its reply waiting."""
    max_connections: int = 1000
    """For each worker."""

    def __post_init__(self) -> None:
        if not (self.token or self.no_token or self.loopback):
            raise SettingError(
                f"other machines could reach {self.host or 'every address'}: give a token with "
                "--token or ZICI_TOKEN, or pass --no-token to answer anyone"
            )

    @property
    def loopback(self) -> bool:
        try:
            return ip_address(self.host).is_loopback
        except ValueError:
            return self.host.lower() == "localhost"
