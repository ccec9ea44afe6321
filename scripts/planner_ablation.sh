#!/usr/bin/env bash
# Trains and scores every row of the planner paper's ablation with the same samples. Run it again to resume.
# Usage: scripts/planner_ablation.sh DATA OUT [options of `train planner`], where DATA holds wikihow/ and alfred/.
set -euo pipefail
data=${1:?give the data folder} out=${2:?give a folder for the results}
shift 2
train=("$data/wikihow/train.jsonl.gz" "$data/alfred/train.jsonl.gz")
dev=(--dev "$data/wikihow/dev-hands-on.jsonl.gz" --dev "$data/alfred/dev.jsonl.gz")
score=(stepgraph eval planner "$data/wikihow/test-home-crafts.jsonl.gz" --corpus "${train[0]}" --json)

mkdir -p "$out"
"${score[@]}" --naive-retrieval > "$out/naive-retrieval.json"
for variant in bart retrieval-bart cp cp+m cp+m+r cp+m+r+cl; do
  stepgraph train planner "${train[@]}" "${dev[@]}" --recipe ablation --variant "$variant" --out "$out/$variant" "$@"
  for captions in none simulated; do
    "${score[@]}" --checkpoint "$out/$variant" --captions $captions --off ranking > "$out/$variant.$captions.json"
  done
done
