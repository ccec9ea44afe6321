# The shipped `household` checkpoint: ALFRED and our own text only. A run carries on from it.
start: household
licence: Apache-2.0; trained on ALFRED (MIT) and our own text
batch_size: 16
dropout: 0
dev_samples: 60
calibration_samples: 300
decoding: {beams: 10, per_opening: 2, repeat_penalty: 1.5, consensus: 0, opening_weight: 0.2, length_reward: 0.02, recurrence: 0.4}
schedule: {steps: 200, learning_rate: 1.5e-4, warmup_steps: 10, evaluate_every: 200, save_every: 20, seed: 1, bf16: true}
mix: {tabletop: 0.4, starter: 0.04, without_walking: 0.2}
captions: {left_out: 0.45, wrong: 0.45, cluttered: 0.6}
corpora: {large: 0.1, small: 0.3, empty: 0.6, large_size: 100}
contrast: {self_negatives: 1, retrieved_negatives: 1, share: 0.1}
