# The second of the two runs behind the shipped tracker. Give the first run's folder with --start.
# The shipped weights are those after 320 batches.
schedule: {steps: 400, learning_rate: 4.0e-4, warmup_steps: 10, evaluate_every: 400, save_every: 40, seed: 1, bf16: true}
mix: {prose: 0.18, household: 0.37, procedures: 0.06, stories: 0.39}
swap_names: 0.3
frozen_layers: 6
frozen_int8: true
dropout: 0.0
new_module_rate: 3
mention_steps: 8
dev_steps: 60
model:  # chosen on dev
  whole: {transition_weight: 0.5, idle_sharing: 1.0, vague_move_cost: 3.0}
  stepwise: {vague_move_cost: 3.0}
