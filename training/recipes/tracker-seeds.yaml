# The last stage behind the shipped tracker: run with --seed 1, 2 and 3, then scripts/average_checkpoints.py.
schedule: {steps: 450, learning_rate: 4.0e-4, warmup_steps: 15, evaluate_every: 450, save_every: 50, bf16: true}
mix: {prose: 0.66, household: 0.16, procedures: 0.03, stories: 0.15}
prose: {hindsight: 0.45, stateless: 0.85, masked_words: 0.06}
swap_names: 0.3
knowledge_rate: 0.25
frozen_layers: 6
frozen_int8: true
mention_steps: 0
dev_steps: 60
model:  # chosen on dev
  whole: {transition_weight: 0.25, vague_move_cost: 3.0, unknown_bias: -3.0, hindsight: 0.5, remembers: false}
  stepwise: {vague_move_cost: 3.0}
