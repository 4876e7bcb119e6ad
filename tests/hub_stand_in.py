"""As much of the Hub's HTTP interface as the real client needs to create, upload and download repositories."""

import base64
import hashlib
import json
import re
import threading
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qs, unquote, urlsplit

_API = re.compile(r"/api/(model|dataset|space)s/([^/]+/[^/]+)(?:/([\w-]+)(?:/([^/]+))?/?(.*))?")
_FILE = re.compile(r"(?:/(dataset|space)s)?/([^/]+/[^/]+)/resolve/([^/]+)/(.+)")


@dataclass
class Repository:
    private: bool
    branches: dict = field(default_factory=lambda: {"main": {}})

    @property
    def files(self):
        return self.branches["main"]

    def at(self, revision):
        """The files of a branch, or of the commit at its tip."""
        return ({_commit(files): files for files in self.branches.values()} | self.branches).get(revision or "main")


class HubStandIn(ThreadingHTTPServer):
    TOKEN = "hf_stand_in"

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.repositories = {}
        self.large_files = {}
        self.requests = []

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *details):
        self.shutdown()
        self.server_close()


class _Handler(BaseHTTPRequestHandler):
    def log_message(self, *details):
        self.server.requests.append(self.path)

    def reply(self, content, status=200, **headers):
        body = content if isinstance(content, bytes) else json.dumps(content).encode()
        self.send_response(status)
        for name, value in {"Content-Length": len(body), **headers}.items():
            self.send_header(name, str(value))
        self.end_headers()
        if self.command != "HEAD":
            self.wfile.write(body)

    def missing(self, code, status=404, **headers):
        self.reply({"error": code}, status, **{"X-Error-Code": code}, **headers)

    def is_authorised(self):
        return self.headers.get("Authorization") == f"Bearer {self.server.TOKEN}"

    def do_PUT(self):
        self.server.large_files[self.path[1:]] = self.rfile.read(int(self.headers["Content-Length"]))
        self.reply({})

    def do_POST(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        hub, path = self.server, urlsplit(self.path).path
        if path == "/api/validate-yaml":
            return self.reply({})
        if not self.is_authorised():
            return self.reply({"error": "Invalid username or password."}, 401)
        if path == "/api/repos/create":
            return self.create(json.loads(body))
        if path.endswith("/lfs/objects/batch"):
            objects = json.loads(body)["objects"]
            return self.reply(
                {"objects": [{**o, "actions": {"upload": {"href": f"{hub.url}/{o['oid']}"}}} for o in objects]}
            )
        kind, name, action, revision, _ = _API.fullmatch(path).groups()
        repository = hub.repositories[kind, name]
        if action == "branch":
            is_new = revision not in repository.branches
            repository.branches.setdefault(revision, dict(repository.files))
            return self.reply({}, 200 if is_new else 409)
        if (files := repository.at(revision)) is None:
            return self.missing("RevisionNotFound")
        if action == "paths-info":
            wanted = parse_qs(body.decode()).get("paths", [])
            return self.reply([entry for entry in _entries(files) if entry["path"] in wanted])
        if action == "preupload":
            paths = [file["path"] for file in json.loads(body)["files"]]
            modes = ["lfs" if each.endswith((".safetensors", ".parquet")) else "regular" for each in paths]
            answers = [{"path": p, "uploadMode": m, "shouldIgnore": False} for p, m in zip(paths, modes, strict=True)]
            return self.reply({"files": answers})
        for line in map(json.loads, body.splitlines()):
            if line["key"] == "file":
                files[line["value"]["path"]] = base64.b64decode(line["value"]["content"])
            elif line["key"] == "lfsFile":
                files[line["value"]["path"]] = hub.large_files[line["value"]["oid"]]
        commit = _commit(files)
        return self.reply({"commitUrl": f"{self.address(kind, name)}/commit/{commit}", "commitOid": commit})

    def create(self, request):
        kind, name = request.get("type") or "model", f"{request.get('organization') or 'me'}/{request['name']}"
        is_new = (kind, name) not in self.server.repositories
        private = request.get("private") or request.get("visibility") == "private"
        self.server.repositories.setdefault((kind, name), Repository(private))
        self.reply({"url": self.address(kind, name)}, 200 if is_new else 409)

    def address(self, kind, name):
        return f"{self.server.url}/{'' if kind == 'model' else f'{kind}s/'}{name}"

    def do_GET(self):
        path = unquote(urlsplit(self.path).path)
        match = _API.fullmatch(path) or _FILE.fullmatch(path)
        repository = match and self.server.repositories.get((match[1] or "model", match[2]))
        if not repository:
            return self.missing("RepoNotFound")
        if repository.private and not self.is_authorised():
            return self.missing("RepoNotFound", 401)
        *_, revision, name = match.groups()
        if (files := repository.at(revision)) is None:
            return self.missing("RevisionNotFound")
        if match.re is _FILE:
            headers = {"X-Repo-Commit": _commit(files)}
            if name not in files:
                return self.missing("EntryNotFound", **headers)
            return self.reply(files[name], ETag=hashlib.sha256(files[name]).hexdigest(), **headers)
        if match[3] == "tree":
            recursive = "recursive=true" in self.path.lower()
            entries = [e for e in _entries(files) if e["path"].startswith(name)]
            entries = [e for e in entries if recursive or e["path"].rpartition("/")[0] == name]
            return self.reply(entries) if entries else self.missing("EntryNotFound")
        siblings = [{"rfilename": name} for name in files]
        return self.reply({"id": match[2], "sha": _commit(files), "private": repository.private, "siblings": siblings})

    do_HEAD = do_GET  # noqa: N815


def _commit(files):
    return hashlib.sha1(b"".join(name.encode() + files[name] for name in sorted(files))).hexdigest()


def _entries(files):
    folders = {name.rpartition("/")[0] for name in files} - {""}
    return [{"type": "directory", "path": folder, "oid": _commit(files)} for folder in folders] + [
        {"type": "file", "path": name, "size": len(content), "oid": hashlib.sha1(content).hexdigest()}
        for name, content in files.items()
    ]
