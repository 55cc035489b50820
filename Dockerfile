# docker build -t termbound .                  for processors
# docker build -t termbound --target cuda .    for NVIDIA GPUs

FROM python:3.11-slim-bookworm AS build
ENV PIP_NO_CACHE_DIR=1 PIP_DISABLE_PIP_VERSION_CHECK=1
WORKDIR /source
COPY requirements/serve.txt requirements/
RUN python -m venv /opt/termbound \
    && /opt/termbound/bin/pip install -r requirements/serve.txt
COPY . .
RUN /opt/termbound/bin/pip install --no-deps .

# CTranslate2 needs only cuBLAS; the NVIDIA Container Toolkit brings the driver.
FROM build AS build-cuda
RUN /opt/termbound/bin/pip install ".[cuda]"

FROM python:3.11-slim-bookworm AS runtime
RUN useradd --uid 10001 --no-create-home termbound \
    && install -d -m 700 -o termbound -g termbound /data
ENV PATH=/opt/termbound/bin:$PATH TERMBOUND_HOME=/data
USER 10001
VOLUME /data
EXPOSE 8000
HEALTHCHECK --start-period=60s \
    CMD ["python", "-c", "from http.client import HTTPConnection as C; c = C('127.0.0.1', 8000); c.request('GET', '/health'); exit(c.getresponse().status != 200)"]
CMD ["termbound", "serve", "--host", "0.0.0.0"]

FROM runtime AS cuda
COPY --from=build-cuda /opt/termbound /opt/termbound
ENV NVIDIA_DRIVER_CAPABILITIES=compute,utility TERMBOUND_DEVICE=cuda

FROM runtime AS cpu
COPY --from=build /opt/termbound /opt/termbound
