# The shipped `general` checkpoint: wikiHow, ALFRED, three smaller sets and our own text. A run carries on from it.
start: general
licence: CC BY-NC-SA 3.0, because of wikiHow; non-commercial use only
batch_size: 12
dropout: 0
dev_samples: 144
calibration_samples: 720
architecture: {max_facts: 6, caption_gate: true, context: 0.5}
decoding: {recall: true}
schedule: {steps: 680, learning_rate: 3.0e-4, warmup_steps: 20, evaluate_every: 680, save_every: 20, seed: 2, bf16: true}
mix:
  files: {wlp: 5, ego4d: 4, saycan: 15}
  categories:
    Home and Garden: 14
    Hobbies and Crafts: 14
    Food and Entertaining: 3
    Holidays and Traditions: 4
    Cars & Other Vehicles: 3
    Personal Care and Style: 1
    pick_: 2.2  # ALFRED's kinds of task
    look_at_: 2.2
  other_categories: 0.1
  tabletop: 0.14
  errands: 0.19
  episodes: 0.02
  starter: 0.01
  without_walking: 0.1
  with_world: 0.6
  max_tokens: 100
  full_words: 14
captions: {left_out: 0.7, wrong: 0.55, cluttered: 0.6}
corpora: {large: 0.25, small: 0.12, empty: 0.63, planted: 0.45, large_size: 1200}
contrast: {self_negatives: 1, retrieved_negatives: 1, share: 0.03}
