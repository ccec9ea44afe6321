# Starter corpus: warehouse. Model-written, Apache-2.0.

- goal: Pick a customer order
  category: warehouse
  steps:
    - Read the pick list.
    - Take an empty tote.
    - Go to the first bin location.
    - Scan the bin label.
    - Pick the required quantity.
    - Scan each item and put it in the tote.
    - Repeat for the remaining lines.
    - Take the tote to the packing station.

- goal: Pack a fragile item for shipping
  category: warehouse
  steps:
    - Choose a box slightly larger than the item.
    - Fold the box and tape the bottom.
    - Wrap the item in bubble wrap.
    - Place the item in the box.
    - Fill the gaps with packing paper.
    - Add the packing slip.
    - Tape the box shut.
    - Stick on the shipping label.

- goal: Receive a delivery
  category: warehouse
  steps:
    - Check the delivery note against the purchase order.
    - Unload the pallets into the receiving area.
    - Count the cartons.
    - Inspect the cartons for damage.
    - Sign the delivery note.
    - Scan the goods into stock.
    - Label each pallet with its storage location.

- goal: Put away new stock
  category: warehouse
  steps:
    - Scan the label on the carton.
    - Load the carton onto the cart.
    - Push the cart to the assigned aisle.
    - Scan the shelf location.
    - Place the carton on the shelf with its label facing out.
    - Confirm the quantity.
    - Return the cart.

- goal: Build and wrap a pallet
  category: warehouse
  steps:
    - Inspect the pallet for broken boards.
    - Place the heaviest cartons on the bottom.
    - Stack the next layers in an interlocking pattern.
    - Fit the corner protectors.
    - Tie the stretch film to the pallet.
    - Wrap the load from the bottom to the top.
    - Cut the film.
    - Attach the pallet label.

- goal: Count the stock in a bin
  category: warehouse
  steps:
    - Go to the bin on the count sheet.
    - Scan the bin label.
    - Take out any items that do not belong.
    - Count the items.
    - Enter the count.
    - Recount if it differs from the record.
    - Report any difference.

- goal: Process a returned parcel
  category: warehouse
  steps:
    - Scan the return label.
    - Open the parcel.
    - Take out the item.
    - Check the item against the order.
    - Inspect it for damage.
    - Record its condition.
    - Repack the item and return it to stock.
    - Flatten the box for recycling.

- goal: Assemble a hardware kit
  category: warehouse
  steps:
    - Place an empty tray on the bench.
    - Count the bolts into the tray.
    - Add the washers and nuts.
    - Add the instruction sheet.
    - Weigh the kit to check it.
    - Tip the parts into a bag.
    - Seal and label the bag.
    - Put the bag in the finished goods bin.

- goal: Move a load with a pallet jack
  category: warehouse
  steps:
    - Check that the route is clear.
    - Lower the forks.
    - Slide the forks under the pallet.
    - Pump the handle to raise the load.
    - Move the pallet to its destination.
    - Lower the pallet to the floor.
    - Pull the forks out.
    - Park the pallet jack.

- goal: Load an outbound trailer
  category: warehouse
  steps:
    - Chock the trailer wheels.
    - Open the dock door.
    - Lower the dock plate.
    - Scan each pallet against the manifest.
    - Load the pallets, last stop first.
    - Secure the load with straps.
    - Raise the dock plate and close the doors.
    - Give the paperwork to the driver.

- goal: Sort parcels by route
  category: warehouse
  steps:
    - Take a parcel from the conveyor.
    - Turn the parcel so that its label faces up.
    - Scan the barcode.
    - Read the route number.
    - Put the parcel in the cage for that route.
    - Close the cage when it is full.
    - Roll the cage to the dispatch lane.

- goal: Refill a picking shelf
  category: warehouse
  steps:
    - Find the empty slot.
    - Fetch a full case from reserve storage.
    - Check the item number and the expiry date.
    - Cut the case open.
    - Move the older stock to the front.
    - Put the new stock behind it.
    - Record the transfer.
    - Take away the empty case.

- goal: Ship a chilled order
  category: warehouse
  steps:
    - Take the gel packs out of the freezer.
    - Line the box with insulation.
    - Put a layer of gel packs in the bottom.
    - Place the goods in the box.
    - Start the temperature logger and add it.
    - Cover the goods with more gel packs.
    - Seal and label the box.
    - Move it to the cold dispatch area.

- goal: Quarantine a damaged carton
  category: warehouse
  steps:
    - Take the carton off the line.
    - Photograph the damage.
    - Open the carton and count the damaged units.
    - Fill in a damage report.
    - Attach a hold tag.
    - Move the carton to the quarantine shelf.
    - Adjust the stock record.
