# The last stage behind the shipped tracker: stories with people, counts, attempts and more trades.
schedule: {steps: 280, learning_rate: 4.0e-4, warmup_steps: 15, evaluate_every: 280, save_every: 40, seed: 4, bf16: true}
mix: {prose: 0.2, household: 0.26, procedures: 0.04, stories: 0.5}
prose: {hindsight: 0.45, stateless: 0.85, masked_words: 0.06}
swap_names: 0.3
knowledge_rate: 0.25
frozen_layers: 8
frozen_int8: true
dropout: 0.0
mention_steps: 3
dev_steps: 20
