FROM python:3.11-slim

COPY . /source
RUN pip install --no-cache-dir --constraint /source/constraints.txt '/source[postgres]' \
    && rm -r /source \
    && useradd --create-home eights \
    && install --directory --owner eights /data

USER eights
# Compile the bots now, so that a new container's first game has them at full strength.
# Code for this model of processor would be compiled again on every other.
ENV NUMBA_CACHE_DIR=/home/eights/kernel NUMBA_CPU_NAME=generic
RUN python -c "import eights.bots; eights.bots.warm_up()"

ENV EIGHTS_HOST=0.0.0.0 EIGHTS_PORT=8000 EIGHTS_DATABASE=/data/tables.db
# Nobody outside can reach the container's own address, so keep it out of invitations.
ENV EIGHTS_FIND_ADDRESS=false
VOLUME /data
EXPOSE 8000
HEALTHCHECK CMD ["python", "-c", "import urllib.request as r; r.urlopen('http://127.0.0.1:8000/healthz')"]
CMD ["eights", "serve"]
