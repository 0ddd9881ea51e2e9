FROM rust:1.96-bookworm AS build
RUN rustup target add wasm32-unknown-unknown
WORKDIR /source
COPY . .
RUN cargo build --locked --release --package emberclock --bin emberclock

FROM debian:bookworm-slim
COPY --from=build /source/target/release/emberclock /usr/local/bin/emberclock
COPY LICENSE NOTICES.md /usr/share/doc/emberclock/
# The image has no Postgres, so it needs DATABASE_URL.
USER 65534:65534
EXPOSE 3000
ENTRYPOINT ["emberclock"]
