# The first of the stages behind the shipped tracker. It adds the graph to an encoder that is already tuned.
# The second stage took its weights as they were after 280 batches.
start: base
schedule: {steps: 520, learning_rate: 5.0e-4, warmup_steps: 20, evaluate_every: 520, save_every: 40, bf16: true}
mix: {prose: 0.17, household: 0.25, procedures: 0.05, stories: 0.53}
swap_names: 0.4
frozen_layers: 6
frozen_int8: true
dropout: 0.0
new_module_rate: 3
create_destroy_weight: 1.5
mention_steps: 5
dev_steps: 100
