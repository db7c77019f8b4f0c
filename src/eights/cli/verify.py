"""`eights verify`: check a table's deals against their proofs."""

from eights.catalogue import tr
from eights.cli.common import FilesArgument, report_each
from eights.engine.errors import RecordError
from eights.engine.proof.verify import verify as verify_record
from eights.files import naming, read_record


def verify(files: FilesArgument) -> None:
    """Deal every round of a table's record again from its proof, and compare."""

    def report(file: str) -> None:
        record = read_record(file)
        try:
            rounds = verify_record(record)
        except RecordError as error:
            raise naming(file, error) from None
        print(tr("command.file_all_count_rounds", count=rounds, file=file))

    report_each(files, report, as_json=False)
