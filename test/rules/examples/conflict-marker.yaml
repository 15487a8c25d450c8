change:
  configs/amd-master.yaml:
    replace: "  image: example/sglang:v3.0\n"
    with: |
      <<<<<<< HEAD
        image: example/sglang:v3.1
      =======
        image: example/sglang:v3.2
      >>>>>>> main
