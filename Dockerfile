# The server, with no PyTorch, model or token. docs/installing.md says how to run it.
FROM python:3.14-slim AS build
WORKDIR /source
COPY pyproject.toml README.md LICENSE ./
COPY src src
RUN python -m venv /opt/zici && /opt/zici/bin/pip install --no-cache-dir ".[serve]"

FROM python:3.14-slim
COPY --from=build /opt/zici /opt/zici
ENV PATH=/opt/zici/bin:$PATH
# A number, as Kubernetes' runAsNonRoot cannot judge a name.
USER 10001:10001
WORKDIR /models
EXPOSE 5005
# http.client ignores any proxy that the container is given.
HEALTHCHECK --timeout=10s --start-period=60s CMD ["python", "-c", "import http.client as h; c = h.HTTPConnection('127.0.0.1', 5005); c.request('GET', '/health'); raise SystemExit(c.getresponse().status != 200)"]
# On this address the server does not start without ZICI_TOKEN, or --no-token.
ENTRYPOINT ["zici", "serve", "--host", "0.0.0.0"]
CMD ["bot.zici"]
