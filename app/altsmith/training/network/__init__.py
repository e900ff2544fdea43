"""The model in torch: what training fits and what export turns into graphs."""
