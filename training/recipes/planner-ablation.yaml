# For scripts/planner_ablation.sh, on a GPU: 512,000 samples from BART-base, with --variant choosing the modules.
start: base
licence: CC BY-NC-SA 3.0, because of wikiHow; non-commercial use only
architecture: {max_captions: 10}
batch_size: 64
schedule: {steps: 8000, learning_rate: 7.0e-4, warmup_steps: 300, evaluate_every: 500, save_every: 100, bf16: true}
corpora: {large: 0.7, small: 0.15, empty: 0.15}
