# Every parameter of the three nodes, at its default. Copy this file and pass it as params_file.
# The /** prefix lets robots in different namespaces share one file.
# "live" marks what `ros2 param set` can change at any time; the rest is read when the models load.
# The launch file sets use_sim_time, autostart and state_dir from its own arguments.

/**/planner_node:
  ros__parameters:
    autostart: true        # configure and activate at start-up
    device: auto           # auto, cpu, cuda or cuda:N; a GPU asked for by name is never swapped for the CPU
    precision: auto        # auto, fp32, fp16 or int8
    preload: true          # false loads the planner and the tracker only when one is needed

    checkpoint: general    # general (non-commercial), household, or a folder from `stepgraph train planner`
    corpus: ""             # procedures to take hints from: a path, a list of paths, or none; "" is the starter corpus
    library: ""            # the site's own procedures: a path or a list of paths; reload_library reads them again
    mode: auto             # auto, or library_only to follow the library exactly and never generate
    skills: ""             # a YAML file of the robot's skills, or tabletop, mobile or alfred
    lexicon: ""            # a YAML file of the site's own words
    candidates: 5          # live; 1 to 10 next steps
    explain: false         # live; fill `evidence` with how much each input counted
    max_retries: 3         # live; failures after which a step drops below the others
    check_world: true      # live; prove plans in the world, let the planner read it, and demote steps that it rules out
    world_timeout: 2.0     # live; seconds to wait for the tracker's scene before answering without

    captioner: ""          # a BLIP model id or folder, or none to listen on caption_in; "" is BLIP-large
    caption_size: 0        # pixels a side that BLIP looks at; 224 is faster and rougher; 0 is the model's own
    roi: [0, 0, 0, 0]      # live; x, y, width, height in pixels; a width or height of 0 reaches the edge
    max_frame_age: 5.0     # live; seconds after which a frame is too old to use; 0 is never
    frame_after_step: 0.0  # live; seconds to wait for a frame newer than the instruction; true is 1
    caption_rate: 0.0      # live; captions a second of a changing picture between instructions
    caption_ahead: true    # live; caption a picture once it is still, so that the next instruction need not wait

    checker: none          # checks steps with the camera: default, none, or a folder from `stepgraph train checker`
    look_for: ""           # for a robot with no detector: a list of names to find in the picture

    detection_labels: ""   # a file of names, one a line, for a detector whose classes are numbers
    min_score: 0.3         # live; detections that score less are left out
    unseen_after: 2.0      # live; seconds after which a thing that is no longer reported is unseen; 0 is never
    jitter: 0.01           # live; how far an observed decimal number may stray and be no news

    state_dir: ""          # the folder of the journal; with "" nothing outlives the process
    state_max_age: 3600.0  # seconds after which a restored task comes back closed; 0 is never

/**/tracker_node:
  ros__parameters:
    autostart: true
    device: auto
    precision: auto
    preload: true

    tracker_checkpoint: default  # default, or a folder from `stepgraph train tracker`
    knowledge: ""                # a file of ConceptNet triples
    world: ""                    # a YAML file of what is in the room at the start
    lexicon: ""                  # the same file as the planner's
    marker_frame: map            # live; the TF frame that world_markers are drawn in

/**/executor_node:
  ros__parameters:
    autostart: true
    execute: false       # true lets the executor run calls
    skills: ""           # the same skill file as the planner's
    server_timeout: 5.0  # live; seconds to wait for a missing server before the call counts as failed
    settle_time: 1.0     # live; seconds that detectors get before a retry, and before a task is closed
