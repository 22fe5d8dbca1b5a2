FROM rust:1.95-bookworm AS build
WORKDIR /source
COPY . .
RUN cargo build --release --locked

FROM debian:bookworm-slim
RUN useradd --system --uid 10001 qiju && install -d -o qiju /data
COPY --from=build /etc/ssl/certs/ca-certificates.crt /etc/ssl/certs/
COPY --from=build /source/target/release/qiju /usr/local/bin/qiju
USER 10001
ENV QIJU_LISTEN=0.0.0.0:8080 QIJU_DATABASE=/data/qiju.db QIJU_TABLES=/data/qiju-tables
VOLUME /data
EXPOSE 8080
HEALTHCHECK --interval=15s --timeout=5s CMD ["qiju", "health"]
ENTRYPOINT ["qiju"]
