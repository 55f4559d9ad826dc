FROM python:3.13-slim AS build
COPY . /source
RUN python -m venv /app \
 && /app/bin/pip install --no-cache-dir -c /source/constraints.txt "/source[postgres]"

FROM python:3.13-slim
COPY --from=build /app /app
RUN useradd --system scorekeeper && install -d -o scorekeeper /data
USER scorekeeper
# Docker logs a container's output even when that is a terminal.
ENV SCOREKEEPER_HIDE_BOOK=1 SCOREKEEPER_DATA_DIR=/data PYTHONUNBUFFERED=1
VOLUME /data
EXPOSE 8010
ENTRYPOINT ["/app/bin/scorekeeper"]
