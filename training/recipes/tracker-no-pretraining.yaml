# Ablation of the paper's recipe: BERT starts from random weights.
start: base
schedule: {steps: 2000, learning_rate: 5.0e-5, warmup_steps: 100, evaluate_every: 160, bf16: true}
batch_size: 16
new_module_rate: 10
knowledge_rate: 1.0
dev_steps: 576
model: {base: google-bert/bert-base-uncased, lora_rank: 0, pretrained: false}
