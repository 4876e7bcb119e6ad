"""Commands that start two real processes."""

import socket

TORCHRUN = ["-m", "torch.distributed.run", "--nproc_per_node", 2, "--master_addr", "127.0.0.1", "--master_port"]
ACCELERATE = ["-m", "accelerate.commands.launch", "--multi_gpu", "--num_processes", 2, "--main_process_port"]


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as unused:
        return unused.getsockname()[1]


def launcher(command):
    return [*command, free_port()]
