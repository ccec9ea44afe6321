# The second stage behind the shipped tracker. Give the first stage's folder with --start.
# The third stage took its weights as they were after 320 batches.
schedule: {steps: 400, learning_rate: 4.0e-4, warmup_steps: 10, evaluate_every: 400, save_every: 40, seed: 1, bf16: true}
mix: {prose: 0.18, household: 0.37, procedures: 0.06, stories: 0.39}
swap_names: 0.3
frozen_layers: 6
frozen_int8: true
dropout: 0.0
new_module_rate: 3
mention_steps: 8
dev_steps: 60
