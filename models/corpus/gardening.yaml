# Starter corpus: gardening. Model-written, Apache-2.0.

- goal: Repot a root-bound houseplant
  category: gardening
  steps:
    - Water the plant the day before.
    - Choose a pot one size larger, with drainage holes.
    - Add a layer of fresh potting mix to the new pot.
    - Slide the plant out of its old pot.
    - Loosen the roots with your fingers.
    - Set the plant in the new pot at the same depth.
    - Fill in around the roots with potting mix.
    - Water thoroughly and let the pot drain.

- goal: Start tomato seeds indoors
  category: gardening
  steps:
    - Fill a seed tray with moist seed-starting mix.
    - Sow two seeds in each cell.
    - Cover the seeds with a thin layer of mix.
    - Mist the soil with water.
    - Cover the tray and keep it somewhere warm.
    - Move the tray into bright light once the seeds sprout.
    - Thin the seedlings to one per cell.
    - Harden off the seedlings before planting them outside.

- goal: Plant a young fruit tree
  category: gardening
  steps:
    - Choose a sunny spot with well-draining soil.
    - Dig a hole twice as wide as the root ball.
    - Remove the tree from its container.
    - Place the tree in the hole and spread out the roots.
    - Backfill the hole with soil and firm it down.
    - Stake the tree.
    - Water the tree deeply.
    - Spread mulch around the base, clear of the trunk.

- goal: Root rosemary from cuttings
  category: gardening
  steps:
    - Cut a healthy stem just below a leaf node.
    - Strip the leaves from the lower half of the stem.
    - Dip the cut end in rooting hormone.
    - Push the cutting into a pot of damp, gritty compost.
    - Cover the pot with a clear plastic bag.
    - Keep the pot in bright, indirect light.
    - Transplant the cutting once it has grown roots.

- goal: Prune a shrub rose
  category: gardening
  steps:
    - Put on thick gloves.
    - Disinfect your pruning shears.
    - Cut away dead and diseased wood.
    - Remove branches that cross or rub.
    - Shorten the remaining canes to an outward-facing bud.
    - Clear the clippings from around the plant.
    - Feed and mulch the rose.

- goal: Start a compost heap
  category: gardening
  steps:
    - Pick a level, partly shaded spot.
    - Lay down twigs for drainage.
    - Add a layer of dry leaves and torn cardboard.
    - Add a layer of grass clippings and vegetable scraps.
    - Moisten the pile with water.
    - Turn the pile with a fork every week or two.
    - Use the compost when it is dark and crumbly.

- goal: Plant spring bulbs in a bed
  category: gardening
  steps:
    - Choose firm, healthy bulbs in autumn.
    - Loosen the soil and mix in compost.
    - Dig holes three times as deep as the bulbs are tall.
    - Place each bulb with its pointed end up.
    - Cover the bulbs with soil.
    - Water the bed well.
    - Mark the spot with a label.

- goal: Set up a raised vegetable bed
  category: gardening
  steps:
    - Mark out a level site in full sun.
    - Clear the grass and weeds from the area.
    - Screw the boards together into a frame.
    - Line the bottom with cardboard.
    - Fill the frame with topsoil and compost.
    - Rake the surface level.
    - Plant your seedlings.
    - Water the bed gently.

- goal: Reseed a bare patch of lawn
  category: gardening
  steps:
    - Rake out the dead grass.
    - Loosen the top layer of soil.
    - Spread a thin layer of compost.
    - Scatter grass seed evenly over the patch.
    - Rake the seed in lightly.
    - Water daily until the seed sprouts.
    - Wait until the new grass is established before mowing.

- goal: Divide an overgrown perennial
  category: gardening
  steps:
    - Cut back the foliage.
    - Dig around the clump with a spade.
    - Lift the clump out of the ground.
    - Shake the loose soil off the roots.
    - Split the clump into sections with roots and shoots.
    - Replant the sections at their old depth.
    - Water the divisions well.

- goal: Treat a plant for aphids
  category: gardening
  steps:
    - Inspect the undersides of the leaves.
    - Move the plant away from your other plants.
    - Knock the insects off with a spray of water.
    - Mix a little mild soap with water in a spray bottle.
    - Spray the leaves and stems.
    - Trim off badly damaged growth.
    - Repeat every few days until the pests are gone.

- goal: Grow potatoes in a sack
  category: gardening
  steps:
    - Let the seed potatoes sprout in a cool, bright place.
    - Fill the bottom third of the sack with compost.
    - Plant the potatoes with their shoots facing up.
    - Add more compost as the stems grow.
    - Keep the soil moist but not soggy.
    - Feed the plants every two weeks.
    - Harvest the potatoes when the leaves turn yellow.
    - Store them in a cool, dark place.

- goal: Save seeds from bean plants
  category: gardening
  steps:
    - Leave the pods on the healthiest plants until they are dry.
    - Pick the pods on a dry day.
    - Split the pods and collect the seeds.
    - Discard any damaged seeds.
    - Spread the seeds on paper to dry for a week.
    - Put the seeds in a labeled envelope.
    - Store the envelope in a cool, dry place.

- goal: Weed and mulch a flower border
  category: gardening
  steps:
    - Water the bed to soften the soil.
    - Pull the weeds out by the roots.
    - Dig out deep taproots with a hand fork.
    - Cut a clean edge along the border.
    - Work fertilizer into the soil.
    - Spread an even layer of mulch.
    - Pull the mulch back from the plant stems.
