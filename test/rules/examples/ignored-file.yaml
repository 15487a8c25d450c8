change:
  configs/intel-master.yml: "# The keys for Intel"
