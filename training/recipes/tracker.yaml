# Carries on from the shipped tracker, on your own labelled procedures or ProPara folders.
start: default
schedule: {steps: 200, learning_rate: 3.0e-4, warmup_steps: 10, evaluate_every: 50, patience: 3, bf16: true}
mix: {stories: 0.7}  # keeps what it knows of text unlike yours
frozen_layers: 6
frozen_int8: true
dropout: 0.05
dev_steps: 100
