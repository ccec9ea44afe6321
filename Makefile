PYTHON ?= python3
VENV := .venv
INSTALLED := $(VENV)/.installed

# The ros-* wheels must not meet a sourced ROS.
unexport AMENT_PREFIX_PATH CMAKE_PREFIX_PATH PYTHONPATH _ROS_WHEELS_BOOTSTRAP_COMPLETE

.PHONY: demo test lint gpu-check

demo: $(INSTALLED)
	$(VENV)/bin/stepgraph demo

test: $(INSTALLED)
	$(VENV)/bin/pytest

lint: $(INSTALLED)
	$(VENV)/bin/ruff check .
	$(VENV)/bin/ruff format --check .
	$(VENV)/bin/mypy
	$(VENV)/bin/lint-imports

# A venv of its own, with no ROS in it.
gpu-check:
	test -d .venv-gpu || $(PYTHON) -m venv .venv-gpu
	STEPGRAPH_NO_ROS=1 .venv-gpu/bin/pip install ".[bench]" pytest pytest-timeout hypothesis
	.venv-gpu/bin/python scripts/gpu_check.py

# An editable install compiles the interfaces and copies the launch files, so it depends on them.
$(INSTALLED): setup.py requirements.txt CMakeLists.txt $(wildcard msg/* srv/* action/* launch/*.py config/*.*)
	test -d $(VENV) || $(PYTHON) -m venv $(VENV)
	$(VENV)/bin/pip install --editable ".[dev,metrics]"
	touch $@
