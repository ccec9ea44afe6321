# The shipped `general` checkpoint: wikiHow, ALFRED and our own text, on top of a plain fine-tuned BART.
# Give that adapter's folder with --start; without it, this carries on from the shipped checkpoint.
start: general
licence: CC BY-NC-SA 3.0, because of wikiHow; non-commercial use only
batch_size: 12
dropout: 0
dev_samples: 144
calibration_samples: 720
decoding: {opening_weight: 0.2, length_reward: 0.02, recurrence: 0.4}
schedule: {steps: 360, learning_rate: 2.0e-4, warmup_steps: 20, evaluate_every: 120, save_every: 20, bf16: true}
mix:
  categories:
    Home and Garden: 14
    Hobbies and Crafts: 14
    Food and Entertaining: 5
    Holidays and Traditions: 4
    Cars & Other Vehicles: 3
    Personal Care and Style: 1
    pick_: 1.3  # ALFRED's kinds of task
    look_at_: 1.3
  other_categories: 0.15
  tabletop: 0.22
  starter: 0.05
  without_walking: 0.3
  full_words: 14
corpora: {large: 0.2, small: 0.35, empty: 0.45, large_size: 700}
contrast: {self_negatives: 1, retrieved_negatives: 1, share: 0.2}
