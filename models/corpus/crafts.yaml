# Starter corpus: crafts. Model-written, Apache-2.0.

- goal: Pour a container candle
  category: crafts
  steps:
    - Gather your materials.
    - Stick the wick to the bottom of a clean jar.
    - Melt the wax in a double boiler.
    - Stir in the fragrance and dye.
    - Pour the wax into the jar.
    - Hold the wick upright with a pencil.
    - Let the wax set overnight.
    - Trim the wick.

- goal: Sew a drawstring pouch
  category: crafts
  steps:
    - Cut two rectangles of fabric.
    - Pin the pieces with their right sides together.
    - Sew along the sides and the bottom.
    - Fold the top edge down and press it.
    - Stitch the fold to make a casing.
    - Turn the pouch right side out.
    - Thread a cord through the casing with a safety pin.
    - Knot the ends of the cord.

- goal: Make a pop-up greeting card
  category: crafts
  steps:
    - Fold a sheet of cardstock in half.
    - Cut two parallel slits in the folded edge.
    - Push the tab through to the inside.
    - Draw and cut out a picture.
    - Glue the picture to the tab.
    - Glue a second sheet to the outside as a cover.
    - Decorate the card.
    - Write your message inside.

- goal: Knit a garter stitch scarf
  category: crafts
  steps:
    - Choose your yarn and needles.
    - Make a slip knot.
    - Cast on thirty stitches.
    - Knit every stitch across the row.
    - Turn the work and knit the next row.
    - Continue until the scarf is as long as you want.
    - Bind off the stitches.
    - Weave in the loose ends.

- goal: String a beaded bracelet
  category: crafts
  steps:
    - Measure your wrist.
    - Cut a length of elastic cord.
    - Tape one end of the cord to the table.
    - Lay out the beads in a pattern.
    - Thread the beads onto the cord.
    - Tie the ends together with a double knot.
    - Put a drop of glue on the knot.
    - Trim the excess cord.

- goal: Shape a pinch pot from air-dry clay
  category: crafts
  steps:
    - Knead the clay until it is soft.
    - Roll the clay into a ball.
    - Press your thumb into the center.
    - Pinch the walls thinner as you turn the pot.
    - Smooth the surface with a damp sponge.
    - Let the pot dry completely.
    - Paint the pot.
    - Seal it with varnish.

- goal: Make a papier-mache bowl
  category: crafts
  steps:
    - Cover your work surface.
    - Tear newspaper into strips.
    - Mix flour and water into a paste.
    - Wrap a bowl in plastic film.
    - Dip the strips in the paste and lay them over the bowl.
    - Add several more layers.
    - Let it dry overnight.
    - Lift the shell off and trim the rim.
    - Paint and decorate it.

- goal: Tie-dye a cotton bandana
  category: crafts
  steps:
    - Wash the fabric and leave it damp.
    - Twist the fabric into a spiral.
    - Secure it with rubber bands.
    - Put on gloves and mix the dyes.
    - Squeeze a different color onto each section.
    - Seal the fabric in a plastic bag overnight.
    - Rinse it until the water runs clear.
    - Remove the rubber bands and hang it to dry.

- goal: Bind a pocket notebook
  category: crafts
  steps:
    - Cut the pages and the cover to size.
    - Fold each sheet in half.
    - Stack the pages inside the cover.
    - Punch three holes along the fold.
    - Thread a needle with waxed thread.
    - Sew through the holes and tie off the thread.
    - Press the notebook under a heavy book.
    - Trim the edges.

- goal: Stencil a canvas tote bag
  category: crafts
  steps:
    - Draw your design on card.
    - Cut out the design with a craft knife.
    - Slip a piece of cardboard inside the bag.
    - Tape the stencil in place.
    - Dab fabric paint over the stencil with a sponge.
    - Peel off the stencil carefully.
    - Let the paint dry.
    - Iron the design to set it.

- goal: Embroider a small motif
  category: crafts
  steps:
    - Transfer the pattern onto the fabric.
    - Stretch the fabric in a hoop.
    - Thread the needle and knot the end.
    - Bring the needle up from the back of the fabric.
    - Backstitch along the outline.
    - Fill in the shapes with satin stitch.
    - Tie off the thread at the back.
    - Remove the hoop and press the fabric.

- goal: Make a yarn pompom
  category: crafts
  steps:
    - Cut two rings out of cardboard.
    - Hold the rings together.
    - Wrap yarn around the rings until the hole is full.
    - Cut the yarn along the outer edge.
    - Tie a piece of yarn tightly between the rings.
    - Remove the cardboard.
    - Fluff the pompom and trim it round.

- goal: Cast melt-and-pour soap
  category: crafts
  steps:
    - Cut the soap base into cubes.
    - Melt the cubes in the microwave.
    - Stir in the color and essential oil.
    - Pour the mixture into the mold.
    - Spray the top with alcohol to pop the bubbles.
    - Let the soap harden.
    - Pop the bars out of the mold.
    - Wrap each bar.

- goal: Make an evergreen wreath
  category: crafts
  steps:
    - Collect fresh branches.
    - Cut them into short sprigs.
    - Gather the sprigs into small bundles.
    - Wire the first bundle to the frame.
    - Overlap more bundles until the frame is covered.
    - Attach pine cones with hot glue.
    - Tie on a ribbon.
    - Hang the wreath.
