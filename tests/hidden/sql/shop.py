"""Small shops that keep to sql/schemas/shop.sql."""

from datetime import datetime, timedelta

from .hr import PEOPLE


def shop(random, names, buyers):
    """`buyers` has, for each order, the index of its customer in `names`, or None for a guest."""
    ids = random.sample(range(len(names) + 2), len(names))
    order_ids = random.sample(range(1, len(buyers) + 3), len(buyers))
    return {
        "customers": [
            {"id": number, "name": name} for number, name in zip(ids, names, strict=True)
        ],
        "orders": [
            {
                "id": number,
                "customer_id": None if buyer is None else ids[buyer],
                "ordered_at": datetime(2024, 1, 1) + timedelta(minutes=random.randrange(10**6)),
            }
            for number, buyer in zip(order_ids, buyers, strict=True)
        ],
    }


def random_shop(random, size, *, guests=False, namesakes=False):
    names = random.choices(PEOPLE[:2], k=size) if namesakes else random.sample(PEOPLE, size)
    buyers = random.choices(range(size), k=random.randint(1, size + 1))
    buyers += [None] * (random.randint(1, 2) if guests else 0)
    return shop(random, names, random.sample(buyers, len(buyers)))
