# Any Debian-like base with Python 3.11 or later and its venv module will do.
ARG BASE=python:3.11-slim

FROM ${BASE} AS build
RUN python3 -m venv /opt/coarsefit
ENV PATH=/opt/coarsefit/bin:$PATH
WORKDIR /source
COPY requirements.txt .
RUN pip install --no-cache-dir --no-deps --require-hashes -r requirements.txt
COPY . .
RUN pip install --no-cache-dir --no-deps --no-build-isolation . \
    && COARSEFIT_CACHE_DIR=/opt/coarsefit/kernels python -c "from coarsefit_service.operations.estimate import warm_up; warm_up()" \
    && chmod -R a+rX /opt/coarsefit/kernels

FROM ${BASE}
COPY --from=build /opt/coarsefit /opt/coarsefit
RUN useradd --uid 10001 --no-create-home --home-dir /tmp coarsefit && install -d -m 700 -o coarsefit -g coarsefit /data
USER 10001
# On a processor of another model the kernels are compiled once more, and kept with the data.
ENV PATH=/opt/coarsefit/bin:$PATH COARSEFIT_DATA_DIR=/data COARSEFIT_CACHE_DIR=/data/kernels:/opt/coarsefit/kernels
# Nothing else is written, so the root can be read-only.
VOLUME ["/data", "/tmp"]

# The container's own loopback cannot be published. Keep it private with: docker run -p 127.0.0.1:8000:8000
EXPOSE 8000
HEALTHCHECK --interval=15s --timeout=10s --start-period=120s CMD ["python", "-c", \
    "import http.client as h; c = h.HTTPConnection('127.0.0.1', 8000); c.request('GET', '/health'); exit(c.getresponse().status != 200)"]
CMD ["coarsefit", "serve", "--host", "0.0.0.0"]
