"""From a picture and a style to ranked captions. Import the modules by name: some of them load onnxruntime."""
