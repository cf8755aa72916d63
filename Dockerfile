# One worker of a cluster. This file has not been run.
FROM python:3.12-slim
RUN apt-get update && apt-get install -y --no-install-recommends bubblewrap libgomp1 && rm -rf /var/lib/apt/lists/*
COPY pyproject.toml constraints.txt README.md LICENSE /source/
COPY quorum /source/quorum
RUN pip install --no-cache-dir -c /source/constraints.txt "/source[anthropic,cluster,heic]" && useradd --create-home quorum
USER quorum
WORKDIR /home/quorum
EXPOSE 8000
HEALTHCHECK --start-period=60s CMD ["python", "-c", "import urllib.request as r; r.urlopen('http://127.0.0.1:8000/ready')"]
CMD ["quorum", "serve", "--cluster", "--host", "0.0.0.0"]
