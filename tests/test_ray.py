"""Ray Data on a real local cluster."""

import json

from conftest import python

from spacy_oie.cli import main

SCRIPT = """
import json, os, pathlib, signal, sys
import ray
from spacy_oie import ray as on_ray
from spacy_oie.cli import main

def dying(base):
    marker = pathlib.Path(base.__name__).resolve()

    class Dying(base):
        def __call__(self, batch):
            if not marker.exists():
                marker.touch()
                os.kill(os.getpid(), signal.SIGKILL)
            return super().__call__(batch)

    return Dying

ray.init(address="local", num_cpus=2, include_dashboard=False, _node_ip_address="127.0.0.1")
on_ray._BatchWorker = dying(on_ray._BatchWorker)
assert main(["extract", "in.jsonl", "--ray", "-o", "ray.jsonl"]) == 0
items = [json.loads(line) for line in open("in.jsonl")][:20] + [{"id": "bad", "text": None}]
dataset = ray.data.from_items(items, override_num_blocks=2)
rows = dataset.map_batches(dying(on_ray.ExtractTriples), compute=ray.data.ActorPoolStrategy(size=1), batch_size=8)
found = [[row["doc_id"], row["object"], row["error"]] for row in rows.take_all()]
pathlib.Path("rows.json").write_text(json.dumps(found))
"""


def test_ray_gives_the_triples_of_one_process_though_workers_are_killed(tmp_path):
    lines = [json.dumps({"id": str(n), "text": f"The farmer sold {n} sheep."}) for n in range(10, 910)]
    (tmp_path / "in.jsonl").write_text("\n".join(lines))
    assert main(["extract", str(tmp_path / "in.jsonl"), "-o", str(tmp_path / "one.jsonl"), "--processes", "1"]) == 0
    python(SCRIPT, cwd=tmp_path, RAY_USAGE_STATS_ENABLED="0")
    assert (tmp_path / "_BatchWorker").exists() and (tmp_path / "ExtractTriples").exists()
    assert (tmp_path / "ray.jsonl").read_text() == (tmp_path / "one.jsonl").read_text()
    expected = [[str(n), f"{n} sheep", None] for n in range(10, 30)] + [["bad", None, "no text"]]
    assert sorted(json.loads((tmp_path / "rows.json").read_text())) == expected
