"""How a model was downloaded, so that its card and tokenizer come from the same place when it is pushed again."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

_DOWNLOAD_OPTIONS = ("token", "revision", "subfolder", "cache_dir", "local_files_only")


@dataclass(frozen=True)
class Origin:
    name: str = ""
    options: Mapping[str, Any] = field(default_factory=dict, repr=False)

    @classmethod
    def of(cls, name: str, load_options: Mapping[str, Any]) -> "Origin":
        return cls(name, {key: load_options[key] for key in _DOWNLOAD_OPTIONS if load_options.get(key) is not None})

    def options_for(self, name: str | None) -> Mapping[str, Any]:
        """Empty for another name, such as the folder that training has since saved the model in."""
        return self.options if name == self.name else {}

    def __reduce__(self) -> tuple[Any, ...]:
        """A pickle may be stored or shared, so it holds no token."""
        return type(self), (self.name, {key: value for key, value in self.options.items() if key != "token"})

    def __deepcopy__(self, memo: Any) -> "Origin":
        return self
