# The default: teach a shipped checkpoint a site's own procedures. 30 short ones take minutes on a CPU.
start: general
batch_size: 8
epochs: 3
dropout: 0
dev_samples: 48
calibration_samples: 60
schedule: {steps: 5000, learning_rate: 6.0e-4, warmup_steps: 10, evaluate_every: 100, save_every: 20, bf16: true}
captions: {left_out: 0.7}
corpora: {large: 0.15, small: 0.35, empty: 0.5, large_size: 2000}
contrast: {self_negatives: 1, retrieved_negatives: 1, share: 0.15}
