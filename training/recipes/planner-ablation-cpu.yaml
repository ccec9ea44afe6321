# The ablation at a few CPU minutes a variant. Each starts from `general`; compare the dev losses.
start: general
licence: CC BY-NC-SA 3.0, because of wikiHow; non-commercial use only
batch_size: 12
dropout: 0
dev_samples: 300
done_weight: 0
schedule: {steps: 40, learning_rate: 2.0e-4, warmup_steps: 4, evaluate_every: 40, bf16: true}
mix:
  categories: {Home and Garden: 14, Hobbies and Crafts: 14, pick_: 2, look_at_: 2}
  other_categories: 0
captions: {left_out: 0, wrong: 0.15}
corpora: {large: 1, small: 0, empty: 0, large_size: 700}
contrast: {self_negatives: 1, retrieved_negatives: 1}
