# Starter corpus: kitchen. Model-written, Apache-2.0.

- goal: Cook a cheese omelette
  category: kitchen
  steps:
    - Crack the eggs into a bowl.
    - Whisk the eggs with salt and pepper.
    - Melt butter in a pan over medium heat.
    - Pour the eggs into the pan.
    - Cook until the eggs are nearly set.
    - Sprinkle the cheese over one half.
    - Fold the omelette in half.
    - Slide it onto a plate and serve.

- goal: Cook spaghetti with tomato sauce
  category: kitchen
  steps:
    - Bring a large pot of salted water to a boil.
    - Chop the onion and garlic.
    - Soften them in olive oil.
    - Add the tomatoes and simmer.
    - Boil the spaghetti until just tender.
    - Drain the pasta.
    - Toss the pasta with the sauce.
    - Serve with grated cheese.

- goal: Bake oat cookies
  category: kitchen
  steps:
    - Preheat the oven.
    - Line a baking sheet with parchment paper.
    - Cream the butter and sugar together.
    - Beat in the egg and vanilla.
    - Stir in the flour, oats and baking soda.
    - Drop spoonfuls of dough onto the baking sheet.
    - Bake until the edges are golden.
    - Let the cookies cool on a wire rack.

- goal: Bake a sandwich loaf
  category: kitchen
  steps:
    - Dissolve the yeast in warm water.
    - Mix in the flour and salt.
    - Knead the dough until it is smooth.
    - Cover the dough and let it rise until doubled.
    - Shape the dough and put it in a greased tin.
    - Let it rise again while the oven heats.
    - Bake until the loaf sounds hollow.
    - Cool the bread before slicing.

- goal: Brew pour-over coffee
  category: kitchen
  steps:
    - Fill the kettle and boil the water.
    - Grind the coffee beans.
    - Put a paper filter in the dripper and rinse it.
    - Add the ground coffee to the filter.
    - Wet the grounds and wait thirty seconds.
    - Pour the rest of the water in slow circles.
    - Remove the dripper and discard the filter.
    - Serve the coffee.

- goal: Make a pot of tea
  category: kitchen
  steps:
    - Fill the kettle with fresh water.
    - Bring the water to a boil.
    - Put the tea leaves in the teapot.
    - Pour the hot water over the leaves.
    - Let the tea steep for four minutes.
    - Strain the tea into cups.
    - Add milk or honey to taste.

- goal: Toss a garden salad
  category: kitchen
  steps:
    - Wash the lettuce and dry it.
    - Tear the leaves into a large bowl.
    - Slice the cucumber and tomatoes.
    - Add the vegetables to the bowl.
    - Whisk the oil, vinegar and mustard together.
    - Pour the dressing over the salad.
    - Toss and serve immediately.

- goal: Make a carrot soup
  category: kitchen
  steps:
    - Peel and chop the carrots and onion.
    - Heat the oil in a large pot.
    - Cook the onion until soft.
    - Add the carrots and the stock.
    - Bring to a boil, then reduce the heat.
    - Simmer until the carrots are tender.
    - Blend the soup until smooth.
    - Season to taste and ladle into bowls.

- goal: Cook rice on the stove
  category: kitchen
  steps:
    - Measure the rice.
    - Rinse the rice until the water runs clear.
    - Put the rice, water and salt in a saucepan.
    - Bring the water to a boil.
    - Cover the pan and turn the heat to low.
    - Simmer until the water is absorbed.
    - Remove from the heat and let it stand.
    - Fluff the rice with a fork.

- goal: Stir-fry tofu and vegetables
  category: kitchen
  steps:
    - Press the tofu dry and cut it into cubes.
    - Slice the vegetables thinly.
    - Mix the sauce in a small bowl.
    - Heat oil in a wok over high heat.
    - Fry the tofu until browned and set it aside.
    - Stir-fry the vegetables.
    - Return the tofu to the wok and add the sauce.
    - Serve over rice.

- goal: Blend a fruit smoothie
  category: kitchen
  steps:
    - Wash and chop the fruit.
    - Put the fruit in the blender.
    - Add the yogurt and milk.
    - Put the lid on the blender.
    - Blend until smooth.
    - Pour the smoothie into a glass.
    - Rinse the blender.

- goal: Roast root vegetables
  category: kitchen
  steps:
    - Preheat the oven.
    - Scrub and peel the vegetables.
    - Cut them into even chunks.
    - Toss them with oil, salt and herbs.
    - Spread them on a baking tray in one layer.
    - Roast them, turning once.
    - Take the tray out of the oven.
    - Transfer the vegetables to a serving dish.

- goal: Quick-pickle red onions
  category: kitchen
  steps:
    - Wash a jar in hot, soapy water.
    - Slice the onions thinly.
    - Pack the slices into the jar.
    - Heat the vinegar, water, sugar and salt until dissolved.
    - Pour the brine over the onions.
    - Let the jar cool to room temperature.
    - Close the lid and store it in the refrigerator.

- goal: Pack a sandwich for lunch
  category: kitchen
  steps:
    - Lay two slices of bread on a cutting board.
    - Spread butter on each slice.
    - Layer the cheese, tomato and lettuce on one slice.
    - Put the other slice on top.
    - Cut the sandwich in half.
    - Wrap it in paper.
    - Put it in the lunch box.
