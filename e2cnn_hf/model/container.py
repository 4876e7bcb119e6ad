"""What builds the image of an Inference Endpoint. The Endpoints' own image has transformers 4, which is too old."""

from pathlib import Path

MODEL_REQUIREMENTS = ["numpy>=2", "torch>=2.13", "transformers>=5.27.1,<6"]
SERVER_REQUIREMENTS = ["starlette>=1.11", "uvicorn>=0.58"]
_DOCKERFILE = """\
# The image holds no model. An Inference Endpoint mounts the repository at /repository.
FROM python:3.12-slim
WORKDIR /app
COPY requirements.txt server.py ./
RUN pip install --no-cache-dir -r requirements.txt && useradd --create-home --uid 1000 server
USER server
ENV HF_HUB_OFFLINE=1
EXPOSE 8000
CMD ["python", "server.py", "/repository", "--host", "0.0.0.0", "--port", "8000"]
"""


def write_container_files(folder: Path) -> None:
    requirements = "".join(f"{line}\n" for line in MODEL_REQUIREMENTS + SERVER_REQUIREMENTS)
    for name, content in {"requirements.txt": requirements, "Dockerfile": _DOCKERFILE}.items():
        (folder / name).write_text(content, encoding="utf-8", newline="\n")
