action:
  inputs: { select: everything }
