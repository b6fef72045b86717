FROM debian:12-slim AS build
WORKDIR /weir
COPY scripts/install-dependencies.sh scripts/
RUN scripts/install-dependencies.sh build
COPY . .
RUN make package

FROM debian:12-slim
COPY --from=build /weir/build/packages/weir_*.deb /tmp/
RUN apt-get update \
 && apt-get install -y --no-install-recommends ca-certificates /tmp/weir_*.deb \
 && rm -rf /var/lib/apt/lists/* /tmp/weir_*.deb \
 && useradd --create-home --uid 10001 weir
USER 10001
ENV HOME=/home/weir
WORKDIR /home/weir
ENTRYPOINT ["weir"]
CMD ["--help"]
