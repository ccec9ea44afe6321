# The shipped `general` checkpoint: wikiHow, ALFRED and our own text. A run carries on from it.
start: general
licence: CC BY-NC-SA 3.0, because of wikiHow; non-commercial use only
batch_size: 16
dropout: 0
dev_samples: 144
calibration_samples: 720
decoding: {beams: 8, repeat_penalty: 2, consensus: 6, opening_weight: 0.3, length_reward: 0.045, recurrence: 0.4}
schedule: {steps: 420, learning_rate: 1.5e-4, warmup_steps: 20, evaluate_every: 420, save_every: 20, seed: 1, bf16: true}
mix:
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
  tabletop: 0.22
  starter: 0.03
  without_walking: 0.2
  full_words: 14
captions: {left_out: 0.45, wrong: 0.45, cluttered: 0.6}
corpora: {large: 0.15, small: 0.3, empty: 0.55, large_size: 700}
contrast: {self_negatives: 1, retrieved_negatives: 1, share: 0.15}
