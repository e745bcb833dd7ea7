FROM python:3.13-slim AS build
RUN pip install --no-cache-dir uv
WORKDIR /source
COPY . .
ENV UV_PROJECT_ENVIRONMENT=/opt/starhold UV_COMPILE_BYTECODE=1 UV_PYTHON_DOWNLOADS=never
RUN uv sync --frozen --no-dev --no-editable

FROM python:3.13-slim
RUN useradd --system --uid 10001 starhold && install -d -o starhold -m 700 /data
COPY --from=build /opt/starhold /opt/starhold
ENV PATH=/opt/starhold/bin:$PATH PYTHONUNBUFFERED=1 STARHOLD_DATA_DIR=/data
USER starhold
VOLUME /data
EXPOSE 8000
ENTRYPOINT ["starhold"]
CMD ["serve", "--host", "0.0.0.0"]
