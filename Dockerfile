FROM python:3.11-slim AS build
RUN python -m venv /opt/pincite
ENV PATH=/opt/pincite/bin:$PATH PIP_NO_CACHE_DIR=1 PIP_DISABLE_PIP_VERSION_CHECK=1
WORKDIR /source

# The CPU build first: the default one brings 2.7 GB of CUDA.
COPY constraints.txt .
RUN pip install --no-deps --constraint constraints.txt --index-url https://download.pytorch.org/whl/cpu torch
COPY . .
RUN pip install --constraint constraints.txt .


FROM python:3.11-slim
# With its English data here, OCR downloads nothing at the first scan.
# LibreOffice converts Word files for signing. The fonts have the widths of Arial, Times, Calibri and Cambria.
RUN apt-get update && apt-get install --yes --no-install-recommends tesseract-ocr-eng \
  libreoffice-writer fonts-liberation fonts-crosextra-carlito fonts-crosextra-caladea && rm -rf /var/lib/apt/lists/*
RUN useradd --uid 10001 --user-group --create-home --home-dir /data pincite
COPY --from=build /opt/pincite /opt/pincite
ENV PATH=/opt/pincite/bin:$PATH PINCITE_HOME=/data HF_HOME=/data/models PYTHONUNBUFFERED=1
# Pincite listens beyond loopback only with login on, so the first start makes this administrator.
ENV PINCITE_ADMIN=admin
USER pincite
WORKDIR /data
VOLUME /data
EXPOSE 8000

# The first start downloads the embedding model.
HEALTHCHECK --start-period=5m \
  CMD ["python", "-c", "import httpx; httpx.get('http://127.0.0.1:8000/health', timeout=10, trust_env=False).raise_for_status()"]
CMD ["pincite", "serve", "--host", "0.0.0.0", "--port", "8000"]
