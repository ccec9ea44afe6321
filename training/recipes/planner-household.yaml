# The shipped `household` checkpoint: ALFRED and our own text only, on top of a plain BART fine-tuned on ALFRED.
# Give that adapter's folder with --start; without it, this carries on from the shipped checkpoint.
start: household
licence: Apache-2.0; trained on ALFRED (MIT) and our own text
batch_size: 12
dropout: 0
dev_samples: 60
calibration_samples: 160
decoding: {consensus: 6, length_reward: 0.08, recurrence: 0.35}
schedule: {steps: 100, learning_rate: 2.0e-4, warmup_steps: 8, evaluate_every: 50, save_every: 20, bf16: true}
mix: {tabletop: 0.4, starter: 0.08, without_walking: 0.3}
corpora: {large: 0.15, small: 0.35, empty: 0.5, large_size: 100}
contrast: {self_negatives: 1, retrieved_negatives: 1, share: 0.15}
