# The third stage behind the shipped tracker: it learns to read later steps, and training/text/processes joins the data.
schedule: {steps: 900, learning_rate: 5.0e-4, warmup_steps: 20, evaluate_every: 900, save_every: 50, seed: 2, bf16: true}
mix: {prose: 0.72, household: 0.12, procedures: 0.03, stories: 0.13}
prose: {hindsight: 0.55, stateless: 0.25}
swap_names: 0.3
knowledge_rate: 0.25
frozen_layers: 6
frozen_int8: true
new_module_rate: 2
mention_steps: 0
dev_steps: 60
