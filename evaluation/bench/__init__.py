"""Speed and memory, beside stock transformers and CTranslate2."""
