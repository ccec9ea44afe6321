# The shipped `household` checkpoint: only data that allows commercial use. A run carries on from it.
start: household
licence: Apache-2.0; trained on ALFRED, WLP and Ego4D Goal-Step (MIT), SayCan (CC BY 4.0) and our own text
batch_size: 12
dropout: 0
dev_samples: 96
calibration_samples: 300
architecture: {max_facts: 6, caption_gate: true, context: 0.5}
decoding: {recall: true}
schedule: {steps: 460, learning_rate: 4.0e-4, warmup_steps: 15, evaluate_every: 460, save_every: 20, seed: 2, bf16: true}
mix:
  files: {wlp: 2.5, ego4d: 6, saycan: 12}
  other_categories: 0.8
  tabletop: 0.14
  errands: 0.19
  episodes: 0.02
  starter: 0.07
  without_walking: 0.1
  with_world: 0.6
  max_tokens: 100
captions: {left_out: 0.7, wrong: 0.55, cluttered: 0.6}
corpora: {large: 0.2, small: 0.12, empty: 0.68, planted: 0.45, large_size: 600}
contrast: {self_negatives: 1, retrieved_negatives: 1, share: 0.03}
