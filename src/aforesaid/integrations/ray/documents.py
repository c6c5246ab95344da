"""Files in any format that `aforesaid.read` knows. Each of their documents becomes a record."""

import json
from collections.abc import Iterator

from aforesaid import formats
from aforesaid.errors import InputError
from aforesaid.integrations.ray.columns import ERROR, BatchResolver
from aforesaid.integrations.ray.files import InputFile, Outcome


class DocumentFile(InputFile):
    def record_sizes(self) -> Iterator[int]:
        yield self.path.stat().st_size  # such a file can only be read whole

    def resolve(self, records: range, column: str, resolver: BatchResolver, outcome: Outcome) -> None:
        try:
            documents = list(formats.read(self.path))
        except InputError as error:
            outcome.errors.append(self.error(str(error).removeprefix(str(self.path)).lstrip(",: ")))
            return
        for number, document in enumerate(documents, 1):
            added = resolver({column: [document]})
            if cause := added[ERROR][0].as_py():
                outcome.errors.append(self.error(cause, document=number))
            else:
                outcome.add_line(json.dumps({"path": self.name}), added)
