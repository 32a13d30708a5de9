from tests.server.conftest import browser, model, models, page, server

__all__ = ["browser", "model", "models", "page", "server"]
