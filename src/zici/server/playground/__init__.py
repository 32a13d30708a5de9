"""The playground: a page to try the model in, and to turn its mistakes into examples."""

from zici.server.pages import Page

PLAYGROUND = Page(__name__, folder="playground", name="playground")
