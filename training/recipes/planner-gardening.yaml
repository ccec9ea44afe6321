# The paper's gardening setting (appendix A), for the authors' data and a GPU: every weight of BART-base, 30 epochs.
start: base
licence: CC BY-NC-SA 3.0, because of wikiHow; non-commercial use only
architecture: {rank: 0, max_captions: 10, min_similarity: -1}
batch_size: 16
calibration_samples: 2000
schedule:
  steps: 38000
  learning_rate: 1.0e-5
  epsilon: 1.0e-6
  warmup_steps: 2000
  restarts: 2  # the paper gives no period
  evaluate_every: 1267  # an epoch
  save_every: 500
  patience: 10
mix: {first_step: false}
captions: {simulate: false, left_out: 0, wrong: 0}
corpora: {large: 1, small: 0, empty: 0}
contrast: {weight: 0.5, temperature: 1, self_negatives: 4, retrieved_negatives: 1}
